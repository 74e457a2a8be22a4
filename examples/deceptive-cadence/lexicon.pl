schema('Ton-VI', 'T_VI', tonic, 3, [xm], "a submediant substitute").  % Am for C
