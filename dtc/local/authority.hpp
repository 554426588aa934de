#pragma once

#include <map>

#include "dtc/local/referee.hpp"
#include "dtc/local/role.hpp"

namespace dtc {

/// Digs for an authority's clients: it moves a proxy along the path of each blade and bucket, and carries out
/// each order once.
class Authority final : public Duties {
 public:
  Authority(const NetworkSettings& settings, Ground& ground, Modification& modification,
            Distribution& distribution);

  void set(const CheckReports& command) override { referee_.set(command); }
  /// Answers the clients' reports and notes, and poses the proxies for the step.
  void before_step(double step, FirstError& errors) override;
  void clear() override;

  /// Reports that wait, and proxies that have further to go, or soil to lay down.
  std::size_t pending_work() const override;
  std::uint64_t reports_refused() const override { return referee_.refused(); }

 private:
  using Run = std::pair<std::uint64_t, std::uint64_t>;  ///< A client's writer, and the number of its run.

  /// It outlives its proxy, so that a late note does not cut the same path again.
  struct Digger {
    std::optional<ProxyId> proxy;
    PathFollower path;
    bool removed = false;
    double heard = 0;
  };
  using Diggers = std::map<std::uint64_t, Digger>;

  struct Ledger {
    std::uint64_t taken = 0;
    double paid_until = -infinity;  ///< When the orders so far would have been taken, at the steady rate.
    double heard = 0;
  };

  Status take_orders(const Run& run, const ClientNote& note);
  Result<ToolReceipt> take_path(const Run& run, const ToolPath& path);
  Status add_proxy(const Diggers& others, Digger& tool, const Shape& shape);
  void follow(Digger& tool, double step);
  void release(Digger& tool);
  void forget_the_silent();

  Referee referee_;
  Distribution& distribution_;
  double silence_;  // s after which a tool is let go.
  double now_ = 0;
  std::map<Run, Diggers> tools_;
  std::size_t proxies_ = 0;
  std::map<Run, Ledger> ledgers_;  // Kept however long a client is silent, as it may have missed an answer.
};

}  // namespace dtc
