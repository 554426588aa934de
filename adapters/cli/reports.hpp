#pragma once

// All of the program's JSON, in one place because its library is slow to compile.

#include <string>

#include "adapters/cli/changes.hpp"
#include "adapters/cli/observation.hpp"

namespace dtc::cli {

/// report.json. `digests` has one for each core.
std::string run_report(const scenario::Exercise& exercise, const Changes& changes,
                       const scenario::Patch& patch, const std::vector<std::string>& digests);

/// There is a sample of snow in winter only.
std::string probe_report(const GroundSample& sample, const std::optional<SnowSample>& snow,
                         std::span<const Soil> soils, std::span<const Feature> features,
                         const std::optional<Observation>& observation);
std::string status_report(std::span<const Peer> peers, const std::string& digest, std::uint64_t epoch);

}  // namespace dtc::cli
