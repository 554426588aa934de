#pragma once

#include "services/distribution/records.hpp"

namespace dtc {

/// Returns whether the record, which may be null, differs from the copy, which then takes its value.
inline bool renew(std::vector<std::byte>& copy, const StampedRecord* record) {
  if (record ? record->value == copy : copy.empty()) return false;
  copy = record ? record->value : std::vector<std::byte>{};
  return true;
}

}  // namespace dtc
