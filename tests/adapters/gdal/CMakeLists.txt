find_package(GDAL REQUIRED)

dtc_test(gdal
  SOURCES bad_file_test.cpp coordinates_test.cpp rasters.cpp real_terrain_test.cpp soil_map_test.cpp
    surface_test.cpp tiles_test.cpp values_test.cpp writers_test.cpp
  LIBRARIES dtc::gdal GDAL::GDAL)
dtc_test(gdal_features SOURCES features_test.cpp rasters.cpp saved_files_test.cpp
  LIBRARIES dtc::gdal dtc::ground GDAL::GDAL)
dtc_test(real_routes SOURCES real_routes_test.cpp LIBRARIES dtc::gdal dtc::test_countryside)
dtc_test(gdal_weather SOURCES weather_test.cpp rasters.cpp LIBRARIES dtc::gdal GDAL::GDAL)
dtc_c_adapter_test(gdal SOURCES c_test.cpp rasters.cpp LIBRARIES GDAL::GDAL)
dtc_test(gdal_own_axes SOURCES own_axes_test.cpp LIBRARIES dtc::gdal dtc::dtc)
