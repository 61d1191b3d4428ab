breakeven_room(data HOT HEADER_SET hot PUBLIC_ROOMS basics experiment network PRIVATE_ROOMS platform
               PRIVATE ZLIB::ZLIB LibArchive::LibArchive PNG::PNG libjpeg-turbo::turbojpeg)
target_include_directories(breakeven_data SYSTEM PRIVATE "${BOOST_HEADERS}")
