breakeven_ui_room(pages PUBLIC_ROOMS explain library charts work widgets PRIVATE_ROOMS basics experiment measure reports theme)
