breakeven_room(engines HEADER_SET json PUBLIC_ROOMS basics platform wire experiment PRIVATE_ROOMS resources
               PRIVATE reproc reproc++ spdlog::spdlog)
