#pragma once

#include <functional>
#include <string>

#include "tests/bench/service/trial.h"
#include "tests/support/process.h"

// What the service is compared with. Each server is a process of its own, as in use.
namespace inputbus::bench {

// Tries until a server that is starting answers.
void retryUntil(const std::function<bool()>& attempt, const char* what);

// Blocking read and write, for one client.
void runEcho(const std::string& path);

int findFreePort();
test::Process startMosquitto(const std::string& folder, int port);

// Messages a second from a libmosquitto publisher to a subscriber, at QoS 0, which is its fastest. The
// subscriber only counts them.
double mosquittoThroughput(int port, int count);

// With its default settings. Then events a second, by its core protocol with no acknowledgements.
test::Process startNats(const std::string& folder, int port);
double natsThroughput(int port);

}  // namespace inputbus::bench
