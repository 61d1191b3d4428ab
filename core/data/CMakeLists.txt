breakeven_room(data HOT HEADER_SET hot PUBLIC breakeven_experiment
               PRIVATE breakeven_platform ZLIB::ZLIB OpenSSL::Crypto CURL::libcurl LibArchive::LibArchive PNG::PNG libjpeg-turbo::turbojpeg)
target_include_directories(breakeven_data SYSTEM PRIVATE "${BOOST_HEADERS}")
