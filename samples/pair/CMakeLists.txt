# A host that is always remote needs only dtc::proxy. These two also run alone.
set(how LIBRARIES dtc::dtc DEFINES _POSIX_C_SOURCE=200809L)
if(TARGET dtc::proxy)
  list(APPEND how LIBRARIES dtc::proxy DEFINES WITH_PROXY)
endif()
dtc_c_sample(pair_dynamics SOURCES dynamics.c exercise.c ${how})
dtc_c_sample(pair_ig SOURCES ig.c level.c exercise.c ${how})
