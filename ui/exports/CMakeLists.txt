breakeven_room(exports HEADER_SET widgets PUBLIC_ROOMS reports lessons theme charts PRIVATE_ROOMS platform experiment measure explain language
               PRIVATE Qt6::Svg)
