breakeven_header_set(widgets HEADERS ${BREAKEVEN_COMMON_HEADERS} <nlohmann/json.hpp> <QApplication> <QBoxLayout> <QComboBox> <QDialog>
                     <QLabel> <QLineEdit> <QMouseEvent> <QPainter> <QPushButton> <QTimer> LINK Qt6::Widgets nlohmann_json::nlohmann_json)

# A room of the window. None links LibTorch, and only `charts` links QCustomPlot.
function(breakeven_ui_room name)
  breakeven_room(${name} HEADER_SET widgets ${ARGN})
  set_target_properties(breakeven_${name} PROPERTIES AUTOMOC ON)
endfunction()

foreach(room language theme charts exports work widgets pages window)
  add_subdirectory(${room})
endforeach()
