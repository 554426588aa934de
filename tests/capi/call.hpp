#pragma once

// A call of a function of the C API, whose arguments a test can spoil one at a time.

#include <array>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <dtc/environment.h>

namespace dtc::test {

struct Argument {
  enum class Kind {
    value,
    pointer,
    command,
    sized_input,
    sized_output,
    size,
    count,
    modifier,
    view,
    snapshot,
    mover,
    route,
    agent
  };

  template <class T>
  T get() const {
    T value;
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  template <class T>
  void set(T value) {
    static_assert(sizeof value <= sizeof bytes);
    std::memcpy(bytes.data(), &value, sizeof value);
  }

  Kind kind = Kind::value;
  std::array<std::byte, 32> bytes{};
  std::shared_ptr<void> pointee;
  bool may_be_null = false;
};

struct Call {
  dtc_status operator()() const { return run(arguments); }

  std::string name;
  std::vector<Argument> arguments;
  std::function<dtc_status(const std::vector<Argument>&)> run;
};

// What may stand for an argument, besides its value. A struct stands for a pointer to a copy of it, and
// `nullptr` for a context.
struct AnyCommand {};   ///< A function that does nothing, and may be null.
struct AnyCallback {};  ///< The same, which may not.
struct Out {};          ///< Room for one result.
/// A struct for which null may stand.
template <class C>
struct Optional {
  C value;
};
template <class C>
Optional(C) -> Optional<C>;
struct Size {
  std::size_t bytes;
};
struct Count {
  std::size_t items;
};

template <class... Parameters>
dtc_status do_nothing(Parameters... /*arguments*/) {
  return DTC_OK;
}

template <class P, class Given>
constexpr Argument::Kind kind_of() {
  using enum Argument::Kind;
  if (std::is_same_v<Given, Size>) return size;
  if (std::is_same_v<Given, Count>) return count;
  if (std::is_same_v<Given, AnyCommand>) return command;
  if (std::is_same_v<P, dtc_modifier_id>) return modifier;
  if (std::is_same_v<P, dtc_view_id>) return view;
  if (std::is_same_v<P, dtc_snapshot_id>) return snapshot;
  if (std::is_same_v<P, dtc_mover_id>) return mover;
  if (std::is_same_v<P, dtc_route_id>) return route;
  if (std::is_same_v<P, dtc_agent_id>) return agent;
  if (!std::is_pointer_v<P> || std::is_null_pointer_v<Given>) return value;
  if (requires(P p) { p->size; }) return std::is_same_v<Given, Out> ? sized_output : sized_input;
  return pointer;
}

template <class P, class Given>
Argument argument_of(Given given) {
  Argument argument{kind_of<P, Given>()};
  if constexpr (std::is_same_v<Given, AnyCommand> || std::is_same_v<Given, AnyCallback>) {
    argument.set(static_cast<P>(do_nothing));
  } else if constexpr (std::is_same_v<Given, Size> || std::is_same_v<Given, Count>) {
    argument.set(given);
  } else if constexpr (std::is_same_v<Given, Out>) {
    argument.pointee = std::make_shared<std::remove_pointer_t<P>>();
    argument.set(argument.pointee.get());
  } else if constexpr (std::is_same_v<P, const Given*>) {
    argument.pointee = std::make_shared<Given>(given);
    argument.set(argument.pointee.get());
  } else {
    argument.set<P>(given);
  }
  return argument;
}

template <class P, class C>
Argument argument_of(Optional<C> given) {
  Argument argument = argument_of<P>(given.value);
  argument.may_be_null = true;
  return argument;
}

template <class... P>
Call call_of(const char* name, dtc_status (*function)(P...), auto... given) {
  return {name, {argument_of<P>(given)...}, [function](const std::vector<Argument>& arguments) {
            auto next = arguments.begin();
            // Braces are evaluated in order.
            return std::apply(function, std::tuple<P...>{(next++)->template get<P>()...});
          }};
}

template <class C>
Call defaults_call(const char* name, dtc_status (*function)(C*, size_t)) {
  return call_of(name, function, Out{}, Size{sizeof(C)});
}

}  // namespace dtc::test

#define CALL(function, ...) call_of(#function, function, __VA_ARGS__)
#define DEFAULTS(function) defaults_call(#function, function)
