/*
 * The ticket, merge, park and stop protocol of bus/lane/ and bus/dispatch/, under sequential consistency.
 * tests/model/ checks it with Spin, and checks that it fails with each WITHOUT_ step taken out.
 *
 * - Order: an event is delivered after every event whose post had returned before its own began.
 * - No lost event: what was accepted has been delivered, once, when the consumer ends or a flush returns.
 * - No lost wake-up: no run ends with the consumer asleep and an event in a lane.
 *
 * Of the PRODUCERS, the first makes POSTS posts and the others one. FLUSH and STOP add a thread that makes that call.
 */

#define NONE 255
#define EVENT_BIT (1 << (_pid == 0 -> count : POSTS + _pid - 1))

/* Gate */
byte nextTicket;
bool asleep;
bool closed;
byte voided;

/* Sleep numbers are only compared with the current one, so a bit for each producer stands for its _lastSleepRung. */
byte hasRungThisSleep;

/* Doorbell, FlushBarrier */
bool rung;
bool flushRequested;
bool flushServed;

/* A lane holds a ticket, the event's bit, and the bits of the posts that had returned before it began. */
chan lanes[PRODUCERS] = [POSTS] of { byte, byte, byte };

/* What the checks need to know. */
byte accepted;
byte returned;
byte delivered;
bool ended;

/* Lane::send */
active [PRODUCERS] proctype producer() {
  byte count, ticket, before;
  bool sawAsleep, sawClosed, mustRing;
  do
  :: count < (_pid == 0 -> POSTS : 1) && !sawClosed ->
    atomic {
      before = returned;
      ticket = nextTicket; nextTicket++;
      sawAsleep = asleep; sawClosed = closed;
      if :: !closed -> accepted = accepted | EVENT_BIT :: else fi
    }
    if
    :: !sawClosed -> lanes[_pid] ! ticket, EVENT_BIT, before
    :: else -> voided++
    fi;
    if
    :: sawAsleep ->
      atomic { mustRing = (hasRungThisSleep & 1 << _pid) == 0; hasRungThisSleep = hasRungThisSleep | 1 << _pid }
#ifndef WITHOUT_RING
      atomic { rung = rung || mustRing; mustRing = false }
#endif
    :: else
    fi;
    atomic {
      if :: !sawClosed -> returned = returned | EVENT_BIT :: else fi;
      count++; ticket = 0; before = 0; sawAsleep = false
    }
  :: else -> break
  od
}

/* The consumer's own state: Merger and Consumer. */
byte mark, finished, frontier, knownVoided, busy = NONE, lane, lowest, limit, headTicket, bit_, before_;
byte heads[PRODUCERS] = NONE;
bool sawClosed_, sawFlush, progressed;

inline look(which) {
  atomic {
    if
    :: nempty(lanes[which]) -> lanes[which] ? <headTicket, _, _>
    :: empty(lanes[which]) -> headTicket = NONE
    fi;
#ifndef WITHOUT_MARK
    if :: headTicket >= mark -> headTicket = NONE :: else fi
#endif
  }
}

inline deliver(which) {
  d_step {
    lanes[which] ? headTicket, bit_, before_;
    assert((delivered & before_) == before_);
    assert((delivered & bit_) == 0);
    delivered = delivered | bit_;
    finished++;
    frontier = (headTicket >= frontier -> headTicket + 1 : frontier);
    busy = which; progressed = true;
    headTicket = 0; bit_ = 0; before_ = 0
  }
}

inline drainBusyLane() {
  if
#ifdef WITHOUT_GAP_CHECK
  :: busy != NONE ->
#else
  :: busy != NONE && finished == frontier ->
#endif
    do
    :: look(busy);
      if
      :: headTicket == frontier -> deliver(busy)
      :: else -> headTicket = 0; break
      fi
    od
  :: else
  fi
}

inline drainAllLanes() {
  for (lane : 0 .. PRODUCERS - 1) { atomic { look(lane); heads[lane] = headTicket; headTicket = 0 } }
  do
  :: d_step {
      lowest = 0;
      for (lane : 1 .. PRODUCERS - 1) { if :: heads[lane] < heads[lowest] -> lowest = lane :: else fi }
      lane = 0
    }
    if
    :: heads[lowest] == NONE -> break
    :: else -> deliver(lowest); atomic { look(lowest); heads[lowest] = headTicket; headTicket = 0; lowest = 0 }
    fi
  od
}

active proctype consumer() {
  do
  :: /* Consumer::round */
#ifndef WITHOUT_FLUSH_FIRST
    sawFlush = flushRequested;
#endif
    limit = voided;
    d_step {
      mark = nextTicket; sawClosed_ = closed;
      progressed = limit != knownVoided;
      frontier = (progressed -> mark : frontier);
      finished = finished + limit - knownVoided; knownVoided = limit; limit = 0
    }
#ifdef WITHOUT_FLUSH_FIRST
    sawFlush = flushRequested;
#endif
    drainBusyLane();
    if
    :: finished == mark
    :: finished != mark && progressed && !(sawFlush && !flushServed)  /* The rest may wait for the next round. */
    :: finished != mark -> drainAllLanes()
    fi;
    if
#ifdef WITHOUT_DRAIN_AT_STOP
    :: sawClosed_ -> break
#else
    :: sawClosed_ && finished == mark -> break
#endif
    :: else
    fi;
    d_step { flushServed = flushServed || sawFlush; sawFlush = false }

    /* Consumer::sleep */
    if
    :: d_step { progressed -> progressed = false; mark = 0 }
    :: else ->
#ifndef WITHOUT_SLEEP_NUMBER
      hasRungThisSleep = 0;
#endif
      atomic { asleep = true; limit = nextTicket }
      if
#ifdef WITHOUT_SECOND_LOOK
      :: finished == mark ->
#else
      :: limit == mark && finished == mark ->
#endif
end_asleep: rung
#ifdef WITHOUT_NAP
      :: limit == mark && finished != mark ->
end_napless: rung
#endif
      :: else  /* New tickets; or a post in flight, and a nap that ends by itself. */
      fi;
      d_step { asleep = false; limit = 0; mark = 0 }
      rung = false
    fi
  od;
  atomic { assert(delivered == accepted); ended = true; flushServed = true }
}

#ifdef FLUSH
active proctype flusher() {
  byte before;
  atomic { before = returned; flushRequested = true }
#ifndef WITHOUT_FLUSH_RING
  rung = true;
#endif
  flushServed;
  assert((delivered & before) == before)
}
#endif

#ifdef STOP
active proctype stopper() {
  closed = true;
#ifndef WITHOUT_STOP_RING
  rung = true;
#endif
  ended
}
#endif

/* Runs once nothing else can. */
active proctype inspector() {
  timeout;
  assert(delivered == accepted)
}
