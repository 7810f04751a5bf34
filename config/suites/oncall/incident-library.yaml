description: Incidents on live systems under traffic, at six levels of difficulty.

levels:
  1: {faults: 1, noise: 0, size: 1}
  2: {faults: 2, noise: 1, size: 1}
  3: {faults: 3, told: 2, noise: 2, size: 2}
  4: {faults: 5, told: 2, noise: 3, size: 2}
  5: {faults: 7, told: 2, noise: 5, size: 3}
  6: {faults: 10, told: 2, noise: 7, size: 3}

incidents:
  shop-browser-warning: {estate: shop, level: 1, faults: [expired-certificate]}
