breakeven_room(basics HOT HEADER_SET hot PUBLIC fmt::fmt Threads::Threads PRIVATE FastFloat::fast_float ICU::uc)
