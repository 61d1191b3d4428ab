breakeven_room(lab HEADER_SET json PUBLIC_ROOMS wire experiment data measure library PRIVATE_ROOMS basics platform network explain reports engines setup
               PUBLIC spdlog::spdlog)
if(BREAKEVEN_OPENCL)
  set_property(SOURCE real_backend.cpp PROPERTY COMPILE_DEFINITIONS BREAKEVEN_HAS_OPENCL)
endif()
set_property(SOURCE real_backend.cpp APPEND PROPERTY COMPILE_DEFINITIONS BREAKEVEN_LEFT_OUT="${BREAKEVEN_LEFT_OUT}")
