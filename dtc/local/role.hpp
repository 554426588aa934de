#pragma once

#include "dtc/local/notes.hpp"
#include "services/distribution/distribution.hpp"
#include "services/modification/modification.hpp"

namespace dtc {

/// What `network.role` changes between the modification and distribution services. These are those of a
/// peer, which does its own digging.
class Duties {
 public:
  explicit Duties(Modification& modification) : modification_(modification) {}
  virtual ~Duties() = default;

  virtual void set(const CheckReports& /*command*/) {}
  virtual Result<ModifierId> add(const Shape& shape, Coupling coupling) {
    return modification_.add(shape, coupling);
  }
  virtual Status remove(ModifierId id) { return modification_.remove(id); }
  virtual Status order(const Order& order);

  /// Between the merge and the modifiers' step.
  virtual void before_step(double /*step*/, FirstError& /*errors*/) {}
  virtual void after_step(double /*step*/) {}
  /// The host is about to send out of turn.
  virtual void flush() {}
  /// The exercise has been reset, and the modification service holds no soil.
  virtual void clear() {}

  virtual std::size_t pending_work() const { return 0; }
  virtual std::uint64_t reports_refused() const { return 0; }

 protected:
  Modification& modification() const { return modification_; }

 private:
  Modification& modification_;
};

std::unique_ptr<Duties> make_role(const NetworkSettings& settings, Ground& ground, Modification& modification,
                                  Distribution& distribution);

}  // namespace dtc
