dtc_library(proxy
  SOURCES answers.cpp blender.cpp c_api.cpp conversation.cpp delta_log.cpp forecaster.cpp ledger.cpp line.cpp mail.cpp mirror.cpp
          predictor.cpp remote_backend.cpp remote_view.cpp remote_views.cpp session.cpp
  PUBLIC dtc::capi
  PRIVATE dtc::proxy_wire dtc::visualization dtc_proxy_stubs Threads::Threads)
