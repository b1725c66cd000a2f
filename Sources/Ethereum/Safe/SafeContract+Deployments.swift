// Addresses and code hashes come from safe-global/safe-deployments. The hashes of the proxies were computed from
// Safe's bytecode. 1.3.0 was deployed twice: the second address is for chains that require EIP-155.

extension SafeContract {
    public static let all: [SafeContract] = [
        SafeContract(
            .singleton, .v1_3_0, "0xd9Db270c1B5E3Bd161E8c8503c55cEABeE709552",
            code: "0xbba688fbdb21ad2bb58bc320638b43d94e7d100f6f3ebaab0a4e4de6304b1c2e",
            proxyInitCode: "0x56e3081a3d1bb38ed4eed1a39f7729c3cc77c7825794c15bbf326f3047fd779c"),
        SafeContract(
            .singleton, .v1_3_0, "0x69f4D1788e39c87893C980c06EdF4b7f686e2938",
            code: "0xbba688fbdb21ad2bb58bc320638b43d94e7d100f6f3ebaab0a4e4de6304b1c2e",
            proxyInitCode: "0xb3e501cfec8bd01fe46110901ec2dbff08b51dfc5ac094de6535e2c4bbdb59d9"),
        SafeContract(
            .singletonL2, .v1_3_0, "0x3E5c63644E683549055b9Be8653de26E0B4CD36E",
            code: "0x21842597390c4c6e3c1239e434a682b054bd9548eee5e9b1d6a4482731023c0f",
            proxyInitCode: "0xcaf2dc2f91b804b2fcf1ed3a965a1ff4404b840b80c124277b00a43b4634b2ce"),
        SafeContract(
            .singletonL2, .v1_3_0, "0xfb1bffC9d739B8D520DaF37dF666da4C687191EA",
            code: "0x21842597390c4c6e3c1239e434a682b054bd9548eee5e9b1d6a4482731023c0f",
            proxyInitCode: "0xea577b319e453ad8c9c606cacfe42c5750522aa0379d419931cb34698e3630e0"),
        SafeContract(
            .proxyFactory, .v1_3_0, "0xa6B71E26C5e0845f74c812102Ca7114b6a896AB2",
            code: "0x337d7f54be11b6ed55fef7b667ea5488db53db8320a05d1146aa4bd169a39a9b"),
        SafeContract(
            .proxyFactory, .v1_3_0, "0xC22834581EbC8527d974F8a1c97E1bEA4EF910BC",
            code: "0x337d7f54be11b6ed55fef7b667ea5488db53db8320a05d1146aa4bd169a39a9b"),
        SafeContract(
            .fallbackHandler, .v1_3_0, "0xf48f2B2d2a534e402487b3ee7C18c33Aec0Fe5e4",
            code: "0x03e69f7ce809e81687c69b19a7d7cca45b6d551ffdec73d9bb87178476de1abf"),
        SafeContract(
            .fallbackHandler, .v1_3_0, "0x017062a1dE2FE6b99BE3d9d37841FeD19F573804",
            code: "0x03e69f7ce809e81687c69b19a7d7cca45b6d551ffdec73d9bb87178476de1abf"),
        SafeContract(
            .multiSend, .v1_3_0, "0xA238CBeb142c10Ef7Ad8442C6D1f9E89e07e7761",
            code: "0x0208282bd262360d0320862c5ac70f375f5ed3b9d89a83a615b4d398415bdc83"),
        SafeContract(
            .multiSend, .v1_3_0, "0x998739BFdAAdde7C933B942a68053933098f9EDa",
            code: "0x81db0e4afdf5178583537b58c5ad403bd47a4ac7f9bde2442ef3e341d433126a"),
        SafeContract(
            .multiSendCallOnly, .v1_3_0, "0x40A2aCCbd92BCA938b02010E17A5b8929b49130D",
            code: "0xa9865ac2d9c7a1591619b188c4d88167b50df6cc0c5327fcbd1c8c75f7c066ad"),
        SafeContract(
            .multiSendCallOnly, .v1_3_0, "0xA1dabEF33b3B82c7814B6D82A79e50F4AC44102B",
            code: "0xa9865ac2d9c7a1591619b188c4d88167b50df6cc0c5327fcbd1c8c75f7c066ad"),
        SafeContract(
            .simulator, .v1_3_0, "0x59AD6735bCd8152B84860Cb256dD9e96b85F69Da",
            code: "0xb3fb9763869f2c09a2ac5a425d2dd6060bf7ef46b3899049d71a711e71e00f04"),
        SafeContract(
            .simulator, .v1_3_0, "0x727a77a074D1E6c4530e814F89E618a3298FC044",
            code: "0x66712e1d9161706f826d8d74a3cc03db0289b2530a1202f24d52986952b69a02"),
        SafeContract(
            .singleton, .v1_4_1, "0x41675C099F32341bf84BFc5382aF534df5C7461a",
            code: "0x1fe2df852ba3299d6534ef416eefa406e56ced995bca886ab7a553e6d0c5e1c4",
            proxyInitCode: "0x76733d705f71b79841c0ee960a0ca880f779cde7ef446c989e6d23efc0a4adfb"),
        SafeContract(
            .singletonL2, .v1_4_1, "0x29fcB43b46531BcA003ddC8FCB67FFE91900C762",
            code: "0xb1f926978a0f44a2c0ec8fe822418ae969bd8c3f18d61e5103100339894f81ff",
            proxyInitCode: "0xe298282cefe913ab5d282047161268a8222e4bd4ed106300c547894bbefd31ee"),
        SafeContract(
            .proxyFactory, .v1_4_1, "0x4e1DCf7AD4e460CfD30791CCC4F9c8a4f820ec67",
            code: "0x50c3cdc4074750a7a974204a716c999edd37482f907608d960b2b025ee0b3317"),
        SafeContract(
            .fallbackHandler, .v1_4_1, "0xfd0732Dc9E303f09fCEf3a7388Ad10A83459Ec99",
            code: "0x7c6007a5d711cea8dfd5d91f5940ec29c7f200fe511eb1fc1397b367af3c42f9"),
        SafeContract(
            .multiSend, .v1_4_1, "0x38869bf66a61cF6bDB996A6aE40D5853Fd43B526",
            code: "0x0e4f7fc66550a322d1e7688e181b75e217e662a4f3f4d6a29b22bc61217c4b77"),
        SafeContract(
            .multiSendCallOnly, .v1_4_1, "0x9641d764fc13c8B624c04430C7356C1C7C8102e2",
            code: "0xecd5bd14a08c5d2122379900b2f272bdf107a7e92423c10dd5fe3254386c9939"),
        SafeContract(
            .simulator, .v1_4_1, "0x3d4BA2E0884aa488718476ca2FB8Efc291A46199",
            code: "0x91f82615581fc73b190b83d72e883608b25e392f72322035df1b13d51766cf8d"),
        SafeContract(
            .l2Setup, .v1_4_1, "0xBD89A1CE4DDe368FFAB0eC35506eEcE0b1fFdc54",
            code: "0x2f25df28caf984366ee584e13241707e85dcd5a6ea0c14267928dafc1fd6274b"),
        SafeContract(
            .singleton, .v1_5_0, "0xFf51A5898e281Db6DfC7855790607438dF2ca44b",
            code: "0xdda019cbd7c867a533a2a86e5c53434fdc50b13122b5a5ddb4a8df61b31c20f2",
            proxyInitCode: "0x9dd695a8d96e2c0f6ede304e13cc2efe754fa353b7389a23340c9317113bc975"),
        SafeContract(
            .singletonL2, .v1_5_0, "0xEdd160fEBBD92E350D4D398fb636302fccd67C7e",
            code: "0x180193227186ccb85316c94db1f0d156ed932b14712cfaac78901899178572dc",
            proxyInitCode: "0xc00f8ed2d8e1bacf9a81836a956d9be01fbb50416bce76c09d18859e6bb6d223"),
        SafeContract(
            .proxyFactory, .v1_5_0, "0x14F2982D601c9458F93bd70B218933A6f8165e7b",
            code: "0x967dae4cda22b0c9ef7f31b010bdc1ceb0af9904b0c3dc060b5302e4c18a4529"),
        SafeContract(
            .fallbackHandler, .v1_5_0, "0x3EfCBb83A4A7AfcB4F68D501E2c2203a38be77f4",
            code: "0x3c6a85bcf7b563daa624b884b4e9a1b9fa5371edde7be945d998071a48f28bbc"),
        SafeContract(
            .multiSend, .v1_5_0, "0x218543288004CD07832472D464648173c77D7eB7",
            code: "0xca1147a12963172a93910c5cb2bfa5ad0e941c7f03fc7eb017dd06a8ea4e5604"),
        SafeContract(
            .multiSendCallOnly, .v1_5_0, "0xA83c336B20401Af773B6219BA5027174338D1836",
            code: "0xcdbdcec38d2f1c7d961b0029ff8416b7e86e9974d6f0e9c9580c7d17fcfb6663"),
        SafeContract(
            .simulator, .v1_5_0, "0x07EfA797c55B5DdE3698d876b277aBb6B893654C",
            code: "0x706db4bb6151f75a5b3845724174e201c59046dfbe65b4e5909ad4b88f8f752d"),
        SafeContract(
            .l2Setup, .v1_5_0, "0x900C7589200010D6C6eCaaE5B06EBe653bc2D82a",
            code: "0xf6034d841bcbff8912aa55526b0f1609212536aaf60bb16f5e8a269a4ab38f18"),
    ]

    /// A Safe is a proxy whose own code has one of these hashes.
    public static let proxyCodeHashes: Set<Hash> = [
        Hash(constant: "0xb89c1b3bdf2cf8827818646bce9a8f6e372885f8c55e5c07acbd307cb133b000"),
        Hash(constant: "0xd7d408ebcd99b2b70be43e20253d6d92a8ea8fab29bd3be7f55b10032331fb4c"),
        Hash(constant: "0x4e381985ca68b3e5d27b4425fa581c19cf33146d3f887a3cfca96f55528ea46f"),
    ]
}
