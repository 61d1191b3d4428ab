breakeven_ui_room(pages PUBLIC_ROOMS explain files library charts work widgets PRIVATE_ROOMS basics experiment measure reports lessons theme)
