//! Where the tzdb differs from chrono-tz's copy of it. Written by `deploy/tzdb --write`.

use super::rules::Span;

/// The release of the IANA time zone database that every [`Zone`](crate::Zone) follows.
pub const TZDB_VERSION: &str = "2026f";
#[cfg(test)]
pub(super) const AMENDS_VERSION: &str = "2025b";

#[rustfmt::skip]
pub(super) const AMENDED: &[(&str, &[Span])] = &[
    ("Africa/Casablanca", AFRICA_CASABLANCA),
    ("Africa/El_Aaiun", AFRICA_CASABLANCA),
    ("America/Bogota", AMERICA_BOGOTA),
    ("America/Edmonton", AMERICA_EDMONTON),
    ("America/Ensenada", AMERICA_ENSENADA),
    ("America/Havana", AMERICA_HAVANA),
    ("America/Inuvik", AMERICA_EDMONTON),
    ("America/Rainy_River", AMERICA_RAINY_RIVER),
    ("America/Santa_Isabel", AMERICA_ENSENADA),
    ("America/Tijuana", AMERICA_ENSENADA),
    ("America/Vancouver", AMERICA_VANCOUVER),
    ("America/Winnipeg", AMERICA_RAINY_RIVER),
    ("America/Yellowknife", AMERICA_EDMONTON),
    ("Asia/Tehran", ASIA_TEHRAN),
    ("Canada/Central", AMERICA_RAINY_RIVER),
    ("Canada/Mountain", AMERICA_EDMONTON),
    ("Canada/Pacific", AMERICA_VANCOUVER),
    ("Cuba", AMERICA_HAVANA),
    ("Europe/Chisinau", EUROPE_CHISINAU),
    ("Europe/Tiraspol", EUROPE_CHISINAU),
    ("Iran", ASIA_TEHRAN),
    ("Mexico/BajaNorte", AMERICA_ENSENADA),
];

#[rustfmt::skip]
const AFRICA_CASABLANCA: &[Span] = &[
    Span { from: 1789866000, until: i64::MAX, offset: 0 }, // 2026-09-20
];

#[rustfmt::skip]
const AMERICA_BOGOTA: &[Span] = &[
    Span { from: 704782800, until: 704869200, offset: -14400 }, // 1992-05-02
];

#[rustfmt::skip]
const AMERICA_EDMONTON: &[Span] = &[
    Span { from: 1793520000, until: i64::MAX, offset: -21600 }, // 2026-11-01
];

#[rustfmt::skip]
const AMERICA_ENSENADA: &[Span] = &[
    Span { from: 9972000, until: 25693200, offset: -25200 }, // 1970-04-26
    Span { from: 41421600, until: 57747600, offset: -25200 }, // 1971-04-25
    Span { from: 73476000, until: 89197200, offset: -25200 }, // 1972-04-30
    Span { from: 104925600, until: 120646800, offset: -25200 }, // 1973-04-29
    Span { from: 126698400, until: 152096400, offset: -25200 }, // 1974-01-06
    Span { from: 162381600, until: 183546000, offset: -25200 }, // 1975-02-23
];

#[rustfmt::skip]
const AMERICA_HAVANA: &[Span] = &[
    Span { from: 1793509200, until: 1805000400, offset: -14400 }, // 2026-11-01
];

#[rustfmt::skip]
const AMERICA_RAINY_RIVER: &[Span] = &[
    Span { from: 1793516400, until: i64::MAX, offset: -18000 }, // 2026-11-01
];

#[rustfmt::skip]
const AMERICA_VANCOUVER: &[Span] = &[
    Span { from: 1793523600, until: i64::MAX, offset: -25200 }, // 2026-11-01
];

#[rustfmt::skip]
const ASIA_TEHRAN: &[Span] = &[
    Span { from: 296512200, until: 296598600, offset: 16200 }, // 1979-05-25
];

#[rustfmt::skip]
const EUROPE_CHISINAU: &[Span] = &[
    Span { from: 1648339200, until: 1648342800, offset: 7200 }, // 2022-03-27
    Span { from: 1667088000, until: 1667091600, offset: 10800 }, // 2022-10-30
    Span { from: 1679788800, until: 1679792400, offset: 7200 }, // 2023-03-26
    Span { from: 1698537600, until: 1698541200, offset: 10800 }, // 2023-10-29
    Span { from: 1711843200, until: 1711846800, offset: 7200 }, // 2024-03-31
    Span { from: 1729987200, until: 1729990800, offset: 10800 }, // 2024-10-27
    Span { from: 1743292800, until: 1743296400, offset: 7200 }, // 2025-03-30
    Span { from: 1761436800, until: 1761440400, offset: 10800 }, // 2025-10-26
    Span { from: 1774742400, until: 1774746000, offset: 7200 }, // 2026-03-29
    Span { from: 1792886400, until: 1792890000, offset: 10800 }, // 2026-10-25
    Span { from: 1806192000, until: 1806195600, offset: 7200 }, // 2027-03-28
    Span { from: 1824940800, until: 1824944400, offset: 10800 }, // 2027-10-31
    Span { from: 1837641600, until: 1837645200, offset: 7200 }, // 2028-03-26
    Span { from: 1856390400, until: 1856394000, offset: 10800 }, // 2028-10-29
    Span { from: 1869091200, until: 1869094800, offset: 7200 }, // 2029-03-25
    Span { from: 1887840000, until: 1887843600, offset: 10800 }, // 2029-10-28
    Span { from: 1901145600, until: 1901149200, offset: 7200 }, // 2030-03-31
    Span { from: 1919289600, until: 1919293200, offset: 10800 }, // 2030-10-27
    Span { from: 1932595200, until: 1932598800, offset: 7200 }, // 2031-03-30
    Span { from: 1950739200, until: 1950742800, offset: 10800 }, // 2031-10-26
    Span { from: 1964044800, until: 1964048400, offset: 7200 }, // 2032-03-28
    Span { from: 1982793600, until: 1982797200, offset: 10800 }, // 2032-10-31
    Span { from: 1995494400, until: 1995498000, offset: 7200 }, // 2033-03-27
    Span { from: 2014243200, until: 2014246800, offset: 10800 }, // 2033-10-30
    Span { from: 2026944000, until: 2026947600, offset: 7200 }, // 2034-03-26
    Span { from: 2045692800, until: 2045696400, offset: 10800 }, // 2034-10-29
    Span { from: 2058393600, until: 2058397200, offset: 7200 }, // 2035-03-25
    Span { from: 2077142400, until: 2077146000, offset: 10800 }, // 2035-10-28
    Span { from: 2090448000, until: 2090451600, offset: 7200 }, // 2036-03-30
    Span { from: 2108592000, until: 2108595600, offset: 10800 }, // 2036-10-26
    Span { from: 2121897600, until: 2121901200, offset: 7200 }, // 2037-03-29
    Span { from: 2140041600, until: 2140045200, offset: 10800 }, // 2037-10-25
    Span { from: 2153347200, until: 2153350800, offset: 7200 }, // 2038-03-28
    Span { from: 2172096000, until: 2172099600, offset: 10800 }, // 2038-10-31
    Span { from: 2184796800, until: 2184800400, offset: 7200 }, // 2039-03-27
    Span { from: 2203545600, until: 2203549200, offset: 10800 }, // 2039-10-30
    Span { from: 2216246400, until: 2216250000, offset: 7200 }, // 2040-03-25
    Span { from: 2234995200, until: 2234998800, offset: 10800 }, // 2040-10-28
    Span { from: 2248300800, until: 2248304400, offset: 7200 }, // 2041-03-31
    Span { from: 2266444800, until: 2266448400, offset: 10800 }, // 2041-10-27
    Span { from: 2279750400, until: 2279754000, offset: 7200 }, // 2042-03-30
    Span { from: 2297894400, until: 2297898000, offset: 10800 }, // 2042-10-26
    Span { from: 2311200000, until: 2311203600, offset: 7200 }, // 2043-03-29
    Span { from: 2329344000, until: 2329347600, offset: 10800 }, // 2043-10-25
    Span { from: 2342649600, until: 2342653200, offset: 7200 }, // 2044-03-27
    Span { from: 2361398400, until: 2361402000, offset: 10800 }, // 2044-10-30
    Span { from: 2374099200, until: 2374102800, offset: 7200 }, // 2045-03-26
    Span { from: 2392848000, until: 2392851600, offset: 10800 }, // 2045-10-29
    Span { from: 2405548800, until: 2405552400, offset: 7200 }, // 2046-03-25
    Span { from: 2424297600, until: 2424301200, offset: 10800 }, // 2046-10-28
    Span { from: 2437603200, until: 2437606800, offset: 7200 }, // 2047-03-31
    Span { from: 2455747200, until: 2455750800, offset: 10800 }, // 2047-10-27
    Span { from: 2469052800, until: 2469056400, offset: 7200 }, // 2048-03-29
    Span { from: 2487196800, until: 2487200400, offset: 10800 }, // 2048-10-25
    Span { from: 2500502400, until: 2500506000, offset: 7200 }, // 2049-03-28
    Span { from: 2519251200, until: 2519254800, offset: 10800 }, // 2049-10-31
    Span { from: 2531952000, until: 2531955600, offset: 7200 }, // 2050-03-27
    Span { from: 2550700800, until: 2550704400, offset: 10800 }, // 2050-10-30
    Span { from: 2563401600, until: 2563405200, offset: 7200 }, // 2051-03-26
    Span { from: 2582150400, until: 2582154000, offset: 10800 }, // 2051-10-29
    Span { from: 2595456000, until: 2595459600, offset: 7200 }, // 2052-03-31
    Span { from: 2613600000, until: 2613603600, offset: 10800 }, // 2052-10-27
    Span { from: 2626905600, until: 2626909200, offset: 7200 }, // 2053-03-30
    Span { from: 2645049600, until: 2645053200, offset: 10800 }, // 2053-10-26
    Span { from: 2658355200, until: 2658358800, offset: 7200 }, // 2054-03-29
    Span { from: 2676499200, until: 2676502800, offset: 10800 }, // 2054-10-25
    Span { from: 2689804800, until: 2689808400, offset: 7200 }, // 2055-03-28
    Span { from: 2708553600, until: 2708557200, offset: 10800 }, // 2055-10-31
    Span { from: 2721254400, until: 2721258000, offset: 7200 }, // 2056-03-26
    Span { from: 2740003200, until: 2740006800, offset: 10800 }, // 2056-10-29
    Span { from: 2752704000, until: 2752707600, offset: 7200 }, // 2057-03-25
    Span { from: 2771452800, until: 2771456400, offset: 10800 }, // 2057-10-28
    Span { from: 2784758400, until: 2784762000, offset: 7200 }, // 2058-03-31
    Span { from: 2802902400, until: 2802906000, offset: 10800 }, // 2058-10-27
    Span { from: 2816208000, until: 2816211600, offset: 7200 }, // 2059-03-30
    Span { from: 2834352000, until: 2834355600, offset: 10800 }, // 2059-10-26
    Span { from: 2847657600, until: 2847661200, offset: 7200 }, // 2060-03-28
    Span { from: 2866406400, until: 2866410000, offset: 10800 }, // 2060-10-31
    Span { from: 2879107200, until: 2879110800, offset: 7200 }, // 2061-03-27
    Span { from: 2897856000, until: 2897859600, offset: 10800 }, // 2061-10-30
    Span { from: 2910556800, until: 2910560400, offset: 7200 }, // 2062-03-26
    Span { from: 2929305600, until: 2929309200, offset: 10800 }, // 2062-10-29
    Span { from: 2942006400, until: 2942010000, offset: 7200 }, // 2063-03-25
    Span { from: 2960755200, until: 2960758800, offset: 10800 }, // 2063-10-28
    Span { from: 2974060800, until: 2974064400, offset: 7200 }, // 2064-03-30
    Span { from: 2992204800, until: 2992208400, offset: 10800 }, // 2064-10-26
    Span { from: 3005510400, until: 3005514000, offset: 7200 }, // 2065-03-29
    Span { from: 3023654400, until: 3023658000, offset: 10800 }, // 2065-10-25
    Span { from: 3036960000, until: 3036963600, offset: 7200 }, // 2066-03-28
    Span { from: 3055708800, until: 3055712400, offset: 10800 }, // 2066-10-31
    Span { from: 3068409600, until: 3068413200, offset: 7200 }, // 2067-03-27
    Span { from: 3087158400, until: 3087162000, offset: 10800 }, // 2067-10-30
    Span { from: 3099859200, until: 3099862800, offset: 7200 }, // 2068-03-25
    Span { from: 3118608000, until: 3118611600, offset: 10800 }, // 2068-10-28
    Span { from: 3131913600, until: 3131917200, offset: 7200 }, // 2069-03-31
    Span { from: 3150057600, until: 3150061200, offset: 10800 }, // 2069-10-27
    Span { from: 3163363200, until: 3163366800, offset: 7200 }, // 2070-03-30
    Span { from: 3181507200, until: 3181510800, offset: 10800 }, // 2070-10-26
    Span { from: 3194812800, until: 3194816400, offset: 7200 }, // 2071-03-29
    Span { from: 3212956800, until: 3212960400, offset: 10800 }, // 2071-10-25
    Span { from: 3226262400, until: 3226266000, offset: 7200 }, // 2072-03-27
    Span { from: 3245011200, until: 3245014800, offset: 10800 }, // 2072-10-30
    Span { from: 3257712000, until: 3257715600, offset: 7200 }, // 2073-03-26
    Span { from: 3276460800, until: 3276464400, offset: 10800 }, // 2073-10-29
    Span { from: 3289161600, until: 3289165200, offset: 7200 }, // 2074-03-25
    Span { from: 3307910400, until: 3307914000, offset: 10800 }, // 2074-10-28
    Span { from: 3321216000, until: 3321219600, offset: 7200 }, // 2075-03-31
    Span { from: 3339360000, until: 3339363600, offset: 10800 }, // 2075-10-27
    Span { from: 3352665600, until: 3352669200, offset: 7200 }, // 2076-03-29
    Span { from: 3370809600, until: 3370813200, offset: 10800 }, // 2076-10-25
    Span { from: 3384115200, until: 3384118800, offset: 7200 }, // 2077-03-28
    Span { from: 3402864000, until: 3402867600, offset: 10800 }, // 2077-10-31
    Span { from: 3415564800, until: 3415568400, offset: 7200 }, // 2078-03-27
    Span { from: 3434313600, until: 3434317200, offset: 10800 }, // 2078-10-30
    Span { from: 3447014400, until: 3447018000, offset: 7200 }, // 2079-03-26
    Span { from: 3465763200, until: 3465766800, offset: 10800 }, // 2079-10-29
    Span { from: 3479068800, until: 3479072400, offset: 7200 }, // 2080-03-31
    Span { from: 3497212800, until: 3497216400, offset: 10800 }, // 2080-10-27
    Span { from: 3510518400, until: 3510522000, offset: 7200 }, // 2081-03-30
    Span { from: 3528662400, until: 3528666000, offset: 10800 }, // 2081-10-26
    Span { from: 3541968000, until: 3541971600, offset: 7200 }, // 2082-03-29
    Span { from: 3560112000, until: 3560115600, offset: 10800 }, // 2082-10-25
    Span { from: 3573417600, until: 3573421200, offset: 7200 }, // 2083-03-28
    Span { from: 3592166400, until: 3592170000, offset: 10800 }, // 2083-10-31
    Span { from: 3604867200, until: 3604870800, offset: 7200 }, // 2084-03-26
    Span { from: 3623616000, until: 3623619600, offset: 10800 }, // 2084-10-29
    Span { from: 3636316800, until: 3636320400, offset: 7200 }, // 2085-03-25
    Span { from: 3655065600, until: 3655069200, offset: 10800 }, // 2085-10-28
    Span { from: 3668371200, until: 3668374800, offset: 7200 }, // 2086-03-31
    Span { from: 3686515200, until: 3686518800, offset: 10800 }, // 2086-10-27
    Span { from: 3699820800, until: 3699824400, offset: 7200 }, // 2087-03-30
    Span { from: 3717964800, until: 3717968400, offset: 10800 }, // 2087-10-26
    Span { from: 3731270400, until: 3731274000, offset: 7200 }, // 2088-03-28
    Span { from: 3750019200, until: 3750022800, offset: 10800 }, // 2088-10-31
    Span { from: 3762720000, until: 3762723600, offset: 7200 }, // 2089-03-27
    Span { from: 3781468800, until: 3781472400, offset: 10800 }, // 2089-10-30
    Span { from: 3794169600, until: 3794173200, offset: 7200 }, // 2090-03-26
    Span { from: 3812918400, until: 3812922000, offset: 10800 }, // 2090-10-29
    Span { from: 3825619200, until: 3825622800, offset: 7200 }, // 2091-03-25
    Span { from: 3844368000, until: 3844371600, offset: 10800 }, // 2091-10-28
    Span { from: 3857673600, until: 3857677200, offset: 7200 }, // 2092-03-30
    Span { from: 3875817600, until: 3875821200, offset: 10800 }, // 2092-10-26
    Span { from: 3889123200, until: 3889126800, offset: 7200 }, // 2093-03-29
    Span { from: 3907267200, until: 3907270800, offset: 10800 }, // 2093-10-25
    Span { from: 3920572800, until: 3920576400, offset: 7200 }, // 2094-03-28
    Span { from: 3939321600, until: 3939325200, offset: 10800 }, // 2094-10-31
    Span { from: 3952022400, until: 3952026000, offset: 7200 }, // 2095-03-27
    Span { from: 3970771200, until: 3970774800, offset: 10800 }, // 2095-10-30
    Span { from: 3983472000, until: 3983475600, offset: 7200 }, // 2096-03-25
    Span { from: 4002220800, until: 4002224400, offset: 10800 }, // 2096-10-28
    Span { from: 4015526400, until: 4015530000, offset: 7200 }, // 2097-03-31
    Span { from: 4033670400, until: 4033674000, offset: 10800 }, // 2097-10-27
    Span { from: 4046976000, until: 4046979600, offset: 7200 }, // 2098-03-30
    Span { from: 4065120000, until: 4065123600, offset: 10800 }, // 2098-10-26
    Span { from: 4078425600, until: 4078429200, offset: 7200 }, // 2099-03-29
    Span { from: 4096569600, until: 4096573200, offset: 10800 }, // 2099-10-25
];
