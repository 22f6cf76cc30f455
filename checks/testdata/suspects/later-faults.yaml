[{name: placeholder, symptoms: ["down | ${worker0} | 30m"]}]
