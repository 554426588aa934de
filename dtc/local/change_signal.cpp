#include "dtc/local/change_signal.hpp"

#include <boost/signals2/dummy_mutex.hpp>
#include <boost/signals2/signal_type.hpp>

namespace dtc {

/// Only the driving thread uses it, so it needs no lock.
struct ChangeSignal::Signal : boost::signals2::signal_type<
                                  void(std::span<const TileChange>, FirstError&),
                                  boost::signals2::keywords::mutex_type<boost::signals2::dummy_mutex>>::type {
};

ChangeSignal::ChangeSignal() : signal_(std::make_unique<Signal>()) {}
ChangeSignal::~ChangeSignal() = default;

void ChangeSignal::connect(const Slot& slot) {
  signal_->connect(slot);
}

void ChangeSignal::operator()(std::span<const TileChange> changes, FirstError& errors) const {
  (*signal_)(changes, errors);
}

}  // namespace dtc
