dtc_library(snow
  SOURCES among_features.cpp cap_shell.cpp field.cpp outline.cpp pack.cpp pack_physics.cpp relief.cpp rules.cpp
          rules_text.cpp shelter.cpp snow_caps.cpp vicinity.cpp under_sea.cpp waters.cpp
  PUBLIC dtc::ground)
