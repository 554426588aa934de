#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <type_traits>
#include <utility>

#include <dtc/result.hpp>

namespace dtc {

namespace detail {
/// Describes the exception that is being handled.
Error command_threw(std::string_view name);
Error command_failed(std::string_view name, const Error& error);
/// Takes over a callable. Not being a template, this spares each kind of command much time in the compiler.
std::shared_ptr<void> share(void* callable, void (*destroy)(void*));
}  // namespace detail

/// A step that the host does its own way. It holds a lambda, a functor, a member function with its object,
/// or a C function with its context. That returns nothing, or a `Status`. Copies share one callable.
/// An empty command stands for the default.
template <class Tag, class... Args>
class Command {
 public:
  static constexpr std::string_view name = Tag::name;

  Command() = default;

  template <class F>
    requires(!std::is_same_v<F, Command> && std::is_invocable_v<F&, Args...>)
  explicit Command(F callable)
      : callable_(
            detail::share(new F(std::move(callable)), [](void* held) { delete static_cast<F*>(held); })),
        call_(call<F>) {}

  /// `Command(&Host::method, &host)`, or `Command(c_function, context)` with the context passed first.
  template <class F, class Object>
    requires std::is_invocable_v<F&, Object*, Args...>
  Command(F function, Object* object) : Command(std::bind_front(function, object)) {}

  explicit operator bool() const { return callable_ != nullptr; }

  /// A copy that a core calls in metres east, north and up, and newtons, whatever `Settings::axes` says.
  [[nodiscard]] Command in_standard_axes() const {
    Command copy = *this;
    copy.standard_axes_ = true;
    return copy;
  }
  bool has_standard_axes() const { return standard_axes_; }

  /// Runs the callable, if any. A failure or an exception comes back as an error that names the command.
  Status operator()(Args... args) const {
    if (!callable_) return {};
    try {
      Status status = call_(callable_.get(), std::forward<Args>(args)...);
      if (status || status.is(ErrorCode::pending)) return status;
      return detail::command_failed(name, status.error());
    } catch (...) {
      return detail::command_threw(name);
    }
  }

 private:
  template <class F>
  static Status call(void* held, Args... args) {
    if constexpr (std::is_void_v<std::invoke_result_t<F&, Args...>>) {
      (*static_cast<F*>(held))(std::forward<Args>(args)...);
      return {};
    } else {
      return (*static_cast<F*>(held))(std::forward<Args>(args)...);
    }
  }

  std::shared_ptr<void> callable_;
  Status (*call_)(void*, Args...) = nullptr;
  bool standard_axes_ = false;
};

/// Declares the command type `Name`, which errors call `label`.
#define DTC_COMMAND(Name, label, ...)               \
  struct Name##Tag {                                \
    static constexpr std::string_view name = label; \
  };                                                \
  using Name = ::dtc::Command<Name##Tag, __VA_ARGS__>

enum class Severity : std::uint8_t { note, warning, error };

/// Hears of every error in a frame; `update` returns only the first.
DTC_COMMAND(Log, "log", Severity, std::string_view);

/// Independent pieces of work, numbered from zero.
struct Tasks {
  std::size_t count = 0;
  void (*run)(void* context, std::size_t index) = nullptr;
  void* context = nullptr;
};

/// Runs each task once, in any order and on any threads, and returns when all have ended.
DTC_COMMAND(RunTasks, "run tasks", const Tasks&);

}  // namespace dtc
