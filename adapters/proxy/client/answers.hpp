#pragma once

// The host's commands, and how they answer a server's questions.

#include "adapters/proxy/messages.hpp"
#include "services/base/shared.hpp"

namespace dtc::proxy {

/// One of each command in a variant. Any thread.
template <class Variant>
class CommandSet;

template <class... C>
class CommandSet<std::variant<C...>> {
 public:
  template <class One>
  One get() const {
    return std::get<Shared<One>>(commands_).get();
  }
  /// Returns what a server is to hear of it.
  template <class One>
  Registered set(One command) {
    const Registered registered{kind_of<One, std::variant<C...>>(), static_cast<bool>(command)};
    std::get<Shared<One>>(commands_).set(std::move(command));
    return registered;
  }
  std::vector<Registered> present() const {
    std::vector<Registered> all;
    ((get<C>() ? all.push_back({kind_of<C, std::variant<C...>>(), true}) : void()), ...);
    return all;
  }

 private:
  std::tuple<Shared<C>...> commands_;
};

using CoreCommands = CommandSet<CoreCommand>;
using ViewCommands = CommandSet<ViewCommand>;

/// For a command that would be called too often to cross the wire.
Error only_local(std::string_view command);

/// Runs the core's command that a question is for. `usual` is the profile of `Settings::strata`.
Answer answer(Question& question, const CoreCommands& commands, std::span<const Soil> soils,
              const SoilProfile& usual);

Delta delta_of(const OfferDelta& offer);
Status hand_over(const OfferHeights& offer, const ApplyHeights& apply);
Status hand_over(const OfferMeshes& offer, const ApplyMeshes& apply);

}  // namespace dtc::proxy
