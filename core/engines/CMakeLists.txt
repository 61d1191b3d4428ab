breakeven_room(engines HEADER_SET json PUBLIC_ROOMS basics platform wire experiment PRIVATE_ROOMS network resources
               PRIVATE reproc reproc++ spdlog::spdlog)
