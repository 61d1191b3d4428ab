breakeven_room(exports HEADER_SET widgets PUBLIC breakeven_charts PRIVATE Qt6::Svg)
