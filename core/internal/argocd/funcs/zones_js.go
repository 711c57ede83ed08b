package funcs

import _ "time/tzdata" // a browser has no zone files, and dateInZone would answer in UTC without a word
