dtc_library(modification
  SOURCES blast.cpp crater.cpp cutter.cpp cutter_ground.cpp damage.cpp earthmoving.cpp earthwork.cpp excavation.cpp
          imprint.cpp modification.cpp modifier.cpp own_tool.cpp pad.cpp pad_bed.cpp pad_shapes.cpp pile.cpp slumping.cpp strength.cpp
          on_snow.cpp plough.cpp snow_mechanics.cpp snow_print.cpp winter_step.cpp teams.cpp
          terramechanics.cpp underside.cpp wheel.cpp wheel_ground.cpp wheel_support.cpp window.cpp works.cpp
  PUBLIC dtc::ground)
