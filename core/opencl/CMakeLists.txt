breakeven_room(opencl HOT HEADER_SET libtorch PUBLIC_ROOMS basics protocol training PRIVATE_ROOMS platform
               PRIVATE torch clblast OpenCL::OpenCL)
target_compile_definitions(breakeven_opencl PRIVATE CL_TARGET_OPENCL_VERSION=120)
set_source_files_properties(drivers.cpp products.cpp tuning.cpp twins.cpp opencl_engine.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
