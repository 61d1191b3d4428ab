breakeven_ui_room(charts PUBLIC_ROOMS measure explain reports lessons theme PRIVATE_ROOMS basics experiment data
                  PRIVATE qcustomplot)
