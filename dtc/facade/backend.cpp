#include "dtc/facade/backend.hpp"

#include "dtc/facade/adviser.hpp"

namespace dtc {

Backend::Backend() : adviser_(std::make_unique<Adviser>()) {}
Backend::~Backend() = default;

}  // namespace dtc
