#pragma once

#include <map>

#include <dtc/environment.hpp>

#include "adapters/viewer/http/tab.hpp"
#include "adapters/viewer/talk/reports.hpp"
#include "adapters/viewer/talk/requests.hpp"

namespace dtc::viewer {

/// Answers the pages' questions about routes, sight and costs, a little at a time. For one thread, beside the
/// core's.
class Scout {
 public:
  static Result<std::unique_ptr<Scout>> create(const Core& core, const Environment& environment);
  Scout(const Core& core, const Environment& environment, Mobility mobility)
      : core_(core), environment_(environment), mobility_(std::move(mobility)) {}

  Status hear(const std::shared_ptr<Tab>& tab, const ScoutRequest& request);
  void forget(const std::shared_ptr<Tab>& tab);
  /// Takes a turn for each page, whose eye `eye_of` gives. Returns whether there is more to do at once.
  bool work(const std::function<std::optional<Vec3>(const std::shared_ptr<Tab>&)>& eye_of);

 private:
  struct Errand {
    std::optional<RouteRequest> route;
    std::optional<RouteId> watched;  ///< Without this, the route has yet to be planned.
    std::optional<Vec3> cut;
    std::optional<std::string> costs_for;
    NodeWindow window;
    Costs costs;
    int next_strip = 0;
    std::string last_costs;
  };

  Result<MoverId> mover(const std::string& name);
  Vec3 grounded(Vec2 at, double above = 0) const;
  Status look(Tab& tab, const SightLine& line);
  Result<bool> plan(Tab& tab, Errand& errand);
  Result<bool> survey(Tab& tab, Errand& errand, Vec2 eye);

  const Core& core_;
  const Environment& environment_;
  Mobility mobility_;
  std::map<std::string, MoverId> movers_;
  std::map<std::shared_ptr<Tab>, Errand> errands_;
};

}  // namespace dtc::viewer
