# A room of the window. None links LibTorch, and only `charts` links QCustomPlot.
function(breakeven_ui_room name)
  breakeven_room(${name} ${ARGN})
  set_target_properties(breakeven_${name} PROPERTIES AUTOMOC ON)
  target_precompile_headers(breakeven_${name} PRIVATE <QtWidgets> <fmt/format.h> <filesystem>)
endfunction()

foreach(room language theme charts exports widgets pages window)
  add_subdirectory(${room})
endforeach()
