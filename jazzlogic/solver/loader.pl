:- module(loader,
          [ load/4              % +Name, +Sources, +File, -Messages
          ]).

/** <module> Loading several grammars side by side

A grammar's files are ordinary modules, and SWI-Prolog refuses a second module
of the same name. So each file is loaded from its text under a private name,
and a load hook resolves the files' imports of one another. Grammar Name's
`grammar.pl` becomes the module Name, and its `lexicon.pl` becomes Name/lexicon.
*/

:- dynamic
    loading/2,                  % Name, Sources
    loaded/1,                   % Module
    message/1.                  % [Kind, File, Line, Text]

%!  load(+Name, +Sources, +File, -Messages) is det.
%
%   Loads File and what it imports. Sources is a list of File-Text. Messages lists
%   the errors and warnings, each as [Kind, File, Line, Text].

load(Name, Sources, File, Messages) :-
    retractall(message(_)),
    setup_call_cleanup(
        asserta(loading(Name, Sources)),
        load_source(user, File, _),
        retractall(loading(_, _))),
    findall(Message, retract(message(Message)), Messages).

load_source(Into, File, Module) :-
    loading(Name, Sources),
    memberchk(File-Text, Sources),
    private_name(Name, File, Module),
    (   loaded(Module)
    ->  true
    ;   assertz(loaded(Module)),
        atomic_list_concat([Name, File], /, Id),
        setup_call_cleanup(
            open_string(Text, Stream),
            ( set_stream(Stream, file_name(Id)),
              load_files(Into:Id, [stream(Stream), module(Module), imports([])])
            ),
            close(Stream))
    ).

private_name(Name, 'grammar.pl', Name) :-
    !.
private_name(Name, File, Module) :-
    file_name_extension(Base, _, File),
    atomic_list_concat([Name, Base], /, Module).

:- multifile user:prolog_load_file/2, user:message_hook/3.

user:prolog_load_file(Into:Spec, Options) :-
    loading(Name, _),
    \+ memberchk(stream(_), Options),
    prolog_load_context(source, Importer),
    sub_atom(Importer, 0, _, _, Name),
    atomic(Spec),
    file_name_extension(Spec, pl, File),
    load_source(Into, File, Module),
    import_all(Module, Into, Options).

import_all(Module, Into, Options) :-
    forall(( module_property(Module, exports(Exports)), lists:member(Export, Exports) ),
           (   Into:import(Module:Export),
               (   memberchk(reexport(true), Options)
               ->  Into:export(Export)
               ;   true
               )
           )),
    forall(( module_property(Module, exported_operators(Operators)),
             lists:member(op(Priority, Type, Operator), Operators)
           ),
           op(Priority, Type, Into:Operator)).

user:message_hook(Message, Kind, _) :-
    loading(_, _),
    memberchk(Kind, [error, warning]),
    note(Kind, Message).

% A line added at the end of a file is as good as one added to its table.
note(_, Message) :-
    functor(Message, discontiguous, _),
    !.
note(Kind, Message) :-
    located(Message, Id, Line, Bare),
    described(Bare, Text),
    file_base_name(Id, File),
    atom_string(Kind, KindText),
    atom_string(File, FileText),
    assertz(message([KindText, FileText, Line, Text])).

located(error(syntax_error(What), file(Id, Line, _, _)), Id, Line, error(syntax_error(What), _)) :-
    !.
located(error(syntax_error(What), stream(_, Line, _, _)), Id, Line, error(syntax_error(What), _)) :-
    prolog_load_context(source, Id),
    !.
located(initialization_error(Goal, Ball, Id:Line), Id, Line, initialization_error(Goal, Ball, _)) :-
    !.
located(Message, Id, Line, Message) :-
    source_location(Id, Line),
    !.
located(Message, 'grammar.pl', null, Message).

described(unhandled_exception(Ball), Text)         => bridge:error_text(Ball, Text).
described(initialization_error(_, Ball, _), Text)  => bridge:error_text(Ball, Text).
described(Message, Text)                           => bridge:message_text(Message, Text).
