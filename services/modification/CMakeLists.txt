dtc_library(modification
  SOURCES blast.cpp crater.cpp imprint.cpp modification.cpp terramechanics.cpp wheel.cpp wheel_ground.cpp
          wheel_support.cpp window.cpp
  PUBLIC dtc::ground)
