breakeven_room(remote PUBLIC breakeven_results PRIVATE breakeven_resources reproc++ spdlog::spdlog)
