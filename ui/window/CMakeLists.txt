breakeven_ui_room(window PUBLIC_ROOMS work pages PRIVATE_ROOMS basics platform data files reports lab language theme widgets)
