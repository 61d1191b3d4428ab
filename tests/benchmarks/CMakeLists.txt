breakeven_program(bench-core core_bench.cpp)
target_link_libraries(bench-core PRIVATE breakeven_test_support breakeven_backend breakeven_training torch)

if(BREAKEVEN_WINDOW)
  breakeven_program(bench-window window_bench.cpp)
  target_link_libraries(bench-window PRIVATE breakeven_test_support breakeven_window breakeven_pages breakeven_backend Qt6::Test)
  target_include_directories(bench-window PRIVATE ../ui)
endif()
