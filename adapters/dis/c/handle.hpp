#pragma once

#include <dtc/dis/capture.hpp>

#include "adapters/dis/c/settings.hpp"
#include "adapters/dis/datagram_queue.hpp"

struct dtc_dis {   // NOLINT(readability-identifier-naming)
  dtc::Core core;  ///< Borrowed.
  dtc::dis::DatagramQueue fed;
  std::optional<dtc::dis::Socket> socket;
  std::string address;
  std::optional<dtc::dis::Capture> capture;
  double time = 0;
  bool sends_ground = false;
  std::unique_ptr<dtc::dis::Gateway> own;
};
