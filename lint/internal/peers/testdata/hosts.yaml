# Each host is its zone, kernel and serial number.
one host's own zone and serial are chance:
  failing: [a k 1]
  working: [b k 2, b k 3, b k 4]
one of two hosts counts for half:
  failing: [a new 1]
  working: [b old 2]
  want: kernel=new 1:1 0.42
more peers count for more:
  failing: [a new 1, b new 2, c new 3]
  working: [a old 4, b old 5, c old 6]
  want: kernel=new 3:3 0.81
one working host with it clears it:
  failing: [a new 1, b new 2]
  working: [a old 3, b new 4]
one failing host without it clears it:
  failing: [a new 1, b old 2]
  working: [a old 3, b old 4]
one host among others that differ is nothing:
  failing: [a k1 1]
  working: [a k2 2, a k3 3]
two in a zone beside one are chance:
  failing: [a k 1, a k 2]
  working: [b k 3]
two in a zone beside two are not:
  failing: [a k 1, a k 2]
  working: [b k 3, c k 4]
  want: zone=a 2:2 0.58
