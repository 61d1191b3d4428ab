breakeven_room(wire HEADER_SET json PUBLIC_ROOMS basics protocol PRIVATE_ROOMS platform PUBLIC nlohmann_json::nlohmann_json)
