#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "dtc/facade/backend.hpp"
#include "services/base/noticeboard.hpp"
#include "services/base/text.hpp"

namespace dtc {

/// The part of a service's `Interface` that reads a core's ground, in standard axes. The core may go first.
template <class Interface>
class CoreReader : public Interface {
 public:
  /// `service` is for the message when the core has gone.
  CoreReader(const std::shared_ptr<Backend>& backend, const char* service)
      : backend_(backend), service_(service), soils_(backend->soils().begin(), backend->soils().end()) {}

  std::span<const Soil> soils() const override { return soils_; }
  Status heights(std::span<const Vec2> at, std::span<double> heights) const override {
    return ask(&Backend::heights, at, heights);
  }
  Status samples(std::span<const Vec2> at, std::span<GroundSample> samples) const override {
    return ask(&Backend::samples, at, samples);
  }
  Status conditions(std::span<const Vec2> at, std::span<Condition> conditions) const override {
    return ask(&Backend::conditions, at, conditions);
  }
  Status snow(std::span<const Vec2> at, std::span<SnowSample> samples) const override {
    return ask(&Backend::snow, at, samples);
  }
  Winter winter() const override {
    const std::shared_ptr<Backend> backend = backend_.lock();
    return backend ? backend->native().winter() : Winter{};
  }
  std::optional<Tide> tide() const override {
    const std::shared_ptr<Backend> backend = backend_.lock();
    return backend ? backend->board().tide() : std::nullopt;
  }

 protected:
  /// Null once the core has gone.
  std::shared_ptr<Backend> lock() const { return backend_.lock(); }
  Error core_gone() const {
    return fail(ErrorCode::stale_id, {"the core of this ", service_, " has been destroyed"});
  }

  template <class Method, class... Args>
  std::invoke_result_t<Method, Backend&, const Args&...> ask(Method method, const Args&... args) const {
    const std::shared_ptr<Backend> backend = backend_.lock();
    if (!backend) return core_gone();
    return std::invoke(method, backend->native(), args...);
  }

 private:
  std::weak_ptr<Backend> backend_;
  const char* service_;
  std::vector<Soil> soils_;
};

}  // namespace dtc
