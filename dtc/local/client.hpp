#pragma once

#include <map>

#include "dtc/local/role.hpp"

namespace dtc {

/// Hands a client's digging to its authority: the paths of blades and buckets, explosions and earthworks.
class Client final : public Duties {
 public:
  Client(const NetworkSettings& settings, const Ground& ground, Modification& modification,
         Distribution& distribution);

  Result<ModifierId> add(const Shape& shape, Coupling coupling) override;
  Status remove(ModifierId id) override;
  Status order(const Order& order) override;

  /// Takes the authority's answers.
  void before_step(double step, FirstError& errors) override;
  /// Notes where the step has left the tools, and posts what is due.
  void after_step(double step) override;
  /// Posts all that the authority has not acknowledged.
  void flush() override;
  void clear() override;

  std::size_t pending_work() const override { return orders_.size() + removed_tools(); }

 private:
  struct Digger {
    std::optional<ModifierId> id;  ///< None once it is removed.
    Shape shape;
    PathRecorder path;
    double since_post = 0;
  };

  void take(const ToolReceipt& receipt);
  void forget_hauls();
  std::size_t removed_tools() const;

  const Ground& ground_;
  Distribution& distribution_;
  double interval_;
  std::uint64_t run_;

  std::map<std::uint64_t, Digger> tools_;  // By number.
  std::uint64_t last_tool_ = 0;
  std::deque<Order> orders_;
  std::uint64_t orders_taken_ = 0;

  double since_post_ = 0;
  double alone_ = 0;  // s without an authority.
  bool joined_ = false;
};

}  // namespace dtc
