breakeven_room(lab PUBLIC breakeven_results spdlog::spdlog)
