#include "tests/bench/exercise/listener.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>
#include <ctime>
#include <system_error>

#include "tests/support/scenes.hpp"

namespace dtc::test {
namespace {

using Size = std::uint32_t;

auto checked(auto result) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), "the listener");
  return result;
}

/// False at the end of the stream.
bool read_whole(int from, std::span<std::byte> bytes) {
  for (ssize_t got = 1; !bytes.empty() && got > 0; bytes = bytes.subspan(got))
    got = checked(read(from, bytes.data(), bytes.size()));
  return bytes.empty();
}

void listen_to(int in, int out, const Settings& settings, double step) {
  constexpr int lower_priority = 10;
  checked(setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + lower_priority));
  Core core = sure(create_core(settings));
  double now = 0;
  use_clock(core, now);
  sure(core.set_command(Send([out](std::span<const std::byte> message, const Address& /*to*/) {
    send(out, message.data(), message.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  })));
  std::vector<std::byte> frame;
  for (Size size = 0; read_whole(in, std::as_writable_bytes(std::span(&size, 1)));) {
    frame.resize(size);
    read_whole(in, frame);
    for (std::span rest(frame); !rest.empty(); rest = rest.subspan(sizeof size + size)) {
      std::memcpy(&size, rest.data(), sizeof size);
      sure(core.receive(rest.subspan(sizeof size, size)));
    }
    now += step;
    sure(core.update(step));
  }
}

}  // namespace

void use_clock(Core& core, const double& now) {
  sure(core.set_command(Clock([&now](double& seconds) { seconds = now; })));
}

Listener::Listener(const Settings& settings, double step) : frame_(sizeof(Size)) {
  std::array<int, 2> there{};
  std::array<int, 2> back{};
  checked(pipe(there.data()));
  checked(fcntl(there[1], F_SETPIPE_SZ, 1 << 20));
  checked(socketpair(AF_UNIX, SOCK_DGRAM, 0, back.data()));
  process_ = checked(fork());
  if (process_ == 0) {
    close(there[1]);
    try {
      listen_to(there[0], back[1], settings, step);
    } catch (const std::exception& error) {
      std::fprintf(stderr, "The listener has failed: %s\n", error.what());
    }
    _exit(0);
  }
  close(there[0]);
  close(back[1]);
  out_ = there[1];
  in_ = back[0];
}

Listener::~Listener() {
  close(out_);
  waitpid(process_, nullptr, 0);
  close(in_);
}

void Listener::attach(Core& core) {
  sure(core.set_command(Send([this](std::span<const std::byte> message, const Address& /*to*/) {
    const auto size = std::bit_cast<std::array<std::byte, sizeof(Size)>>(static_cast<Size>(message.size()));
    frame_.insert(frame_.end(), size.begin(), size.end());
    frame_.insert(frame_.end(), message.begin(), message.end());
  })));
}

void Listener::end_frame(Core& core) {
  const auto size = static_cast<Size>(frame_.size() - sizeof(Size));
  std::memcpy(frame_.data(), &size, sizeof size);
  for (std::span rest(frame_); !rest.empty();)
    rest = rest.subspan(checked(write(out_, rest.data(), rest.size())));
  frame_.resize(sizeof(Size));

  std::array<std::byte, max_message_size> message;
  for (ssize_t got = 0; (got = recv(in_, message.data(), message.size(), MSG_DONTWAIT)) > 0;)
    sure(core.receive(std::span(message).first(got)));
}

double Listener::seconds() const {
  clockid_t clock{};
  timespec used{};
  clock_getcpuclockid(process_, &clock);
  checked(clock_gettime(clock, &used));
  return static_cast<double>(used.tv_sec) + 1e-9 * static_cast<double>(used.tv_nsec);
}

}  // namespace dtc::test
