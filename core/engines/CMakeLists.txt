breakeven_room(engines HEADER_SET json PUBLIC breakeven_files PRIVATE breakeven_resources reproc reproc++ spdlog::spdlog)
