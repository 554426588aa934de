#pragma once

#include <chrono>
#include <deque>

#include "adapters/proxy/messages.hpp"

namespace dtc::proxy {

/// One stream of a host's, as bytes. Its reads and writes wait, until it is broken.
class Stream {
 public:
  virtual ~Stream() = default;
  virtual bool read(std::string& bytes) = 0;
  virtual bool write(std::string bytes) = 0;
  /// Breaks it. Any thread.
  virtual void cancel() = 0;
  virtual std::string peer() const = 0;
};

/// The server's end of a stream, for the one thread that serves it.
class Lane {
 public:
  Lane(Stream& stream, double message_rate, double byte_rate);
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane();

  /// The one that this thread serves. A core's commands run on the thread of the call that needs them.
  static Lane& current();

  /// None once the stream has ended.
  std::optional<ToServer> next();
  void send(const ToHost& message);
  /// Waits for the host. If that has gone, the answer is pending for ever.
  Answer ask(Question question);

  bool is_open() const { return open_; }
  /// Ends the conversation with a host that has broken its rules.
  void refuse(Error error);
  const Status& refusal() const { return refusal_; }
  Stream& stream() { return stream_; }

  /// What the commands have gathered for the call that is under way.
  Reply reply;

 private:
  struct Waiting {
    ToServer message;
    std::size_t size = 0;
  };

  std::optional<Waiting> read();
  void throttle(std::size_t size);

  Stream& stream_;
  double message_rate_;
  double byte_rate_;
  std::chrono::steady_clock::time_point paid_until_;
  std::deque<Waiting> backlog_;  // Requests that came before an answer.
  std::size_t backlog_size_ = 0;
  bool open_ = true;
  Status refusal_;
};

}  // namespace dtc::proxy
