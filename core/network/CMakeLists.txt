breakeven_room(network HEADER_SET common PUBLIC_ROOMS basics PRIVATE_ROOMS platform PRIVATE OpenSSL::Crypto CURL::libcurl)
