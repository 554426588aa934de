#include "services/sea/shoal_fields.hpp"

namespace dtc::sea {

struct Shoal::Work {
  bool is_ready = false;
};

Shoal::Shoal(std::shared_ptr<const WaveSet> /*waves*/) : work_(std::make_unique<Work>()) {}
Shoal::~Shoal() = default;

Status Shoal::advance(const ReadPlaces& /*bed*/, bool /*finish*/) {
  work_->is_ready = true;
  return {};
}

bool Shoal::is_ready() const {
  return work_->is_ready;
}

const Shoal::Fields* Shoal::fields() const {
  return nullptr;
}

}  // namespace dtc::sea
