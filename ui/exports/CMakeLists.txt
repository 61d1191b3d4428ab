breakeven_room(exports PUBLIC breakeven_charts PRIVATE Qt6::Svg)
