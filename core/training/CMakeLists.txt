breakeven_room(training HOT PUBLIC breakeven_measure PRIVATE torch)
target_precompile_headers(breakeven_training PRIVATE libtorch.h)
