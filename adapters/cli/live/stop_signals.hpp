#pragma once

namespace dtc::cli {

/// From now on, a first SIGINT or SIGTERM only asks the program to stop. A second ends it.
void catch_stop_signals();
bool asked_to_stop();

}  // namespace dtc::cli
