dtc_library(distribution
  SOURCES answerer.cpp archive.cpp asker.cpp checksum.cpp codec.cpp digest_tree.cpp distribution.cpp hearing.cpp
          inbox.cpp intervals.cpp link.cpp outbox.cpp patches.cpp record_trade.cpp records.cpp replica.cpp roster.cpp
          speaking.cpp
  PUBLIC dtc::ground
  PRIVATE dtc::proto Boost::headers)
