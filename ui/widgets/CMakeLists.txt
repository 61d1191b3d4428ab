breakeven_ui_room(widgets PUBLIC_ROOMS experiment explain reports setup charts work PRIVATE_ROOMS basics data files lab theme)
