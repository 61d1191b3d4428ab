breakeven_ui_room(work PUBLIC_ROOMS lab exports PRIVATE_ROOMS basics platform experiment theme PUBLIC Qt6::Widgets)
