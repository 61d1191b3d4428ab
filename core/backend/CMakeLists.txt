breakeven_room(backend PUBLIC breakeven_lab PRIVATE breakeven_training breakeven_remote)
if(BREAKEVEN_OPENCL)
  target_compile_definitions(breakeven_backend PRIVATE BREAKEVEN_HAS_OPENCL)
endif()
